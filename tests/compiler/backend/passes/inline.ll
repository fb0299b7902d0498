; RUN: inline | CHECK

; CHECK-LABEL: @kernel(
; CHECK-NEXT: add i32 %x, 1
; CHECK-NEXT: call fastcc i32 @rare(
; CHECK-NOT: @middle
define i32 @kernel(i32 %x) {
  %y = call i32 @middle(i32 %x)
  ret i32 %y
}

define internal i32 @middle(i32 %x) {
  %y = add i32 %x, 1
  %z = call i32 @rare(i32 %y)
  ret i32 %z
}

define internal i32 @rare(i32 %x) cold noinline {
  ret i32 %x
}
