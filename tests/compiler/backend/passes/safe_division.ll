; RUN: safe-division | CHECK

; CHECK-LABEL: @scalar(
; CHECK: [[DIVISOR:%.*]] = select i1 {{%.*}}, i32 1, i32
; CHECK: sdiv i32 {{%.*}}, [[DIVISOR]]
define i32 @scalar(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}

; CHECK-LABEL: @vector(
; CHECK-NOT: udiv
; CHECK: fdiv <8 x double>
define <8 x i32> @vector(<8 x i32> %a, <8 x i32> %b) {
  %q = udiv <8 x i32> %a, %b
  ret <8 x i32> %q
}

; CHECK-LABEL: @byConstant(
; CHECK-NEXT: udiv <8 x i32> %a, splat (i32 7)
define <8 x i32> @byConstant(<8 x i32> %a) {
  %q = udiv <8 x i32> %a, splat (i32 7)
  ret <8 x i32> %q
}
