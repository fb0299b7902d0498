; RUN: private-memory --width 8 | WIDE
; RUN: private-memory --width 1 | SCALAR

; Element i of lane l is at 8 * (4 * i) + 4 * l.
; WIDE-LABEL: @array(
; WIDE-NOT: alloca
; WIDE: [[LANE:%.*]] = call i64 @lanes.column()
; WIDE: [[OFFSET:%.*]] = ptrtoint ptr %element to i64
; WIDE-DAG: [[PLACE:%.*]] = mul i64 [[LANE]], 4
; WIDE-DAG: [[ROW:%.*]] = mul i64 [[OFFSET]], 8
; WIDE: add i64 [[ROW]], [[PLACE]]
; WIDE: store float 1.0

; SCALAR-LABEL: @array(
; SCALAR-NEXT: [[START:%.*]] = getelementptr i8, ptr %frame, i64 0
; SCALAR-NEXT: %element = getelementptr float, ptr [[START]], i64 %i
define void @array(i64 %i, ptr %frame) {
  %values = alloca [16 x float]
  %element = getelementptr float, ptr %values, i64 %i
  store float 1.0, ptr %element
  ret void
}

; A pointer that escapes may be used with any type, so its variable has granules of 4 bytes.
; WIDE-LABEL: @escaping(
; WIDE-COUNT-2: store i32
define void @escaping(ptr addrspace(1) %out, i64 %value, ptr %frame) {
  %variable = alloca i64
  store ptr %variable, ptr addrspace(1) %out
  store i64 %value, ptr %variable
  ret void
}
