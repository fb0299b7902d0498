; RUN: unlock-atomics | CHECK

; CHECK-LABEL: @both(
; CHECK-NEXT: load i32, ptr addrspace(3) %local
; CHECK-NEXT: add i32
; CHECK-NEXT: store i32 {{%.*}}, ptr addrspace(3) %local
; CHECK-NEXT: atomicrmw add ptr addrspace(1) %global
define void @both(ptr addrspace(3) %local, ptr addrspace(1) %global) {
  %a = atomicrmw add ptr addrspace(3) %local, i32 1 monotonic
  %b = atomicrmw add ptr addrspace(1) %global, i32 1 monotonic
  ret void
}
