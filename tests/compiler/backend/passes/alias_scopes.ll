; RUN: alias-scopes | CHECK

; A pointer that is loaded from memory may reach anything.
; CHECK-LABEL: @accesses(
; CHECK: load ptr addrspace(1), ptr addrspace(1) %a, align 8, !alias.scope [[A:![0-9]+]], !noalias [[B:![0-9]+]]
; CHECK: store i32 1, ptr addrspace(1) %element, align 4, !alias.scope [[B]], !noalias [[A]]
; CHECK: store i32 2, ptr addrspace(1) %unknown, align 4{{$}}
define void @accesses(ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %unknown = load ptr addrspace(1), ptr addrspace(1) %a
  %element = getelementptr i32, ptr addrspace(1) %b, i64 3
  store i32 1, ptr addrspace(1) %element
  store i32 2, ptr addrspace(1) %unknown
  ret void
}
