; RUN: promote-indices | CHECK
declare i64 @lanes.column() memory(none)

; CHECK-LABEL: @cannotOverflow(
; CHECK: [[OFFSET:%.*]] = sext i32 %offset to i64
; CHECK: [[SUM:%.*]] = add i64 %lane, [[OFFSET]]
; CHECK: ret i64 [[SUM]]
define i64 @cannotOverflow(i32 %offset) {
  %lane = call i64 @lanes.column()
  %id = trunc nsw i64 %lane to i32
  %sum = add nsw i32 %id, %offset
  %index = sext i32 %sum to i64
  ret i64 %index
}

; CHECK-LABEL: @mayWrap(
; CHECK: ret i64 %index
define i64 @mayWrap(i32 %offset) {
  %lane = call i64 @lanes.column()
  %id = trunc nuw i64 %lane to i32
  %sum = add nsw i32 %id, %offset
  %index = zext i32 %sum to i64
  ret i64 %index
}
