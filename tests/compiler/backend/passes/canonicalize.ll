; RUN: canonicalize | CHECK

; CHECK-LABEL: @switchAndReturns(
; CHECK-NOT: {{switch|unreachable|ret}} {{.*}}i32
; CHECK: ret i32 %
; CHECK-NEXT: }
define i32 @switchAndReturns(i32 %x) {
  switch i32 %x, label %never [i32 1, label %one
                               i32 5, label %five]
one:
  ret i32 10
five:
  ret i32 50
never:
  ret i32 0
}

; CHECK-LABEL: @breakInTheMiddle(
; CHECK: {{^}}latch:
; CHECK: %stays = phi i1
; CHECK-NEXT: br i1 %stays, label %loop, label %exit
; CHECK: {{^}}exit: {{.*}} preds = %latch{{$}}
define void @breakInTheMiddle(i32 %n, i1 %stop) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %rest]
  br i1 %stop, label %exit, label %rest
rest:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @twoEntries(
; CHECK: {{^}}irr.guard:
define void @twoEntries(i1 %start, i1 %more) {
  br i1 %start, label %a, label %b
a:
  br label %b
b:
  br i1 %more, label %a, label %exit
exit:
  ret void
}

; CHECK-LABEL: @endless(
; CHECK: br i1 true, label %loop, label %never
; CHECK: ret void
define void @endless() {
  br label %loop
loop:
  br label %loop
}
