; RUN: widen-masks | CHECK

; CHECK-LABEL: @acrossBlocks(
; CHECK: sext <8 x i1> %low to <8 x i32>
; CHECK: and <8 x i32>
; CHECK: {{^}}later:
; CHECK: [[MASK:%.*]] = icmp slt <8 x i32> {{%.*}}, zeroinitializer
; CHECK: select <8 x i1> [[MASK]]
define <8 x float> @acrossBlocks(<8 x float> %a, <8 x float> %b, <8 x i1> %on) {
  %low = fcmp olt <8 x float> %a, %b
  %both = and <8 x i1> %low, %on
  br label %later
later:
  %least = select <8 x i1> %both, <8 x float> %a, <8 x float> %b
  ret <8 x float> %least
}
