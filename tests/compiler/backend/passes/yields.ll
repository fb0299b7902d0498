; RUN: yields | CHECK

; CHECK-LABEL: @waits(
; CHECK: call void @__treadle_yield()
; CHECK-NEXT: br label %loop
define void @waits(ptr addrspace(3) %flag) {
  br label %loop
loop:
  %seen = load atomic i32, ptr addrspace(3) %flag acquire, align 4
  %unset = icmp eq i32 %seen, 0
  br i1 %unset, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @counts(
; CHECK-NOT: call
define i32 @counts(ptr addrspace(3) %flag, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %seen = load volatile i32, ptr addrspace(3) %flag
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %last = phi i32 [%seen, %loop]
  ret i32 %last
}
