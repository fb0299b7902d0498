; RUN: merge-stores | CHECK

; The stores to `%out` differ in their index, so they stay.
; CHECK-LABEL: @arms(
; CHECK: store i32 3, ptr %out
; CHECK-NOT: store
; CHECK: store i32 4, ptr %other
; CHECK-NOT: store
; CHECK: {{^}}join:
; CHECK-NEXT: [[VALUE:%.*]] = phi i32 [ 2, %b ], [ 1, %a ]
; CHECK-NEXT: [[PLACE:%.*]] = getelementptr i32, ptr %data, i64 %i
; CHECK-NEXT: store i32 [[VALUE]], ptr [[PLACE]]
define void @arms(i1 %flag, ptr %data, ptr %out, i64 %i) {
  br i1 %flag, label %a, label %b
a:
  store i32 3, ptr %out
  %first = getelementptr i32, ptr %data, i64 %i
  store i32 1, ptr %first
  br label %join
b:
  %other = getelementptr i32, ptr %out, i64 %i
  store i32 4, ptr %other
  %second = getelementptr i32, ptr %data, i64 %i
  store i32 2, ptr %second
  br label %join
join:
  ret void
}

; CHECK-LABEL: @loadAfterStore(
; CHECK-COUNT-2: store
define i32 @loadAfterStore(i1 %flag, ptr %data, ptr %other) {
  br i1 %flag, label %a, label %b
a:
  store i32 1, ptr %data
  %loaded = load i32, ptr %other
  br label %join
b:
  store i32 2, ptr %data
  br label %join
join:
  %result = phi i32 [%loaded, %a], [0, %b]
  ret i32 %result
}
