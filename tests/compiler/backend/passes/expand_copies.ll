; RUN: expand-copies | CHECK

; CHECK-LABEL: @copy(
; CHECK-NOT: call
; CHECK: load i32, ptr
; CHECK-NOT: call
; CHECK: store i32
; CHECK-NOT: call
; CHECK: ret void
define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 4 %to, ptr align 4 %from, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @fillOfAnyLength(
; CHECK-NOT: call
; CHECK: phi i64
; CHECK: store i8 7
define void @fillOfAnyLength(ptr %to, i64 %count) {
  call void @llvm.memset(ptr %to, i8 7, i64 %count, i1 false)
  ret void
}
