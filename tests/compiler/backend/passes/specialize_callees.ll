; RUN: specialize-callees | CHECK

; CHECK-LABEL: @kernel(
; CHECK: call void [[GLOBAL:@set[.0-9]*]](
; CHECK: call void [[LOCAL:@set[.0-9]*]](
; CHECK: call void [[GLOBAL]](
; CHECK: define internal void [[GLOBAL]](
; CHECK: store i32 1, ptr addrspace(1)
; CHECK: define internal void [[LOCAL]](
; CHECK: store i32 1, ptr addrspace(3)
define void @kernel(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  %first = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  call void @set(ptr addrspace(4) %first)
  %second = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  call void @set(ptr addrspace(4) %second)
  %third = getelementptr i32, ptr addrspace(4) %first, i64 1
  call void @set(ptr addrspace(4) %third)
  ret void
}

define internal void @set(ptr addrspace(4) %place) {
  store i32 1, ptr addrspace(4) %place
  ret void
}
