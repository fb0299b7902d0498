; RUN: plan-unrolling | CHECK

; CHECK-LABEL: @overPrivateArray(
; CHECK: br i1 %more, label %loop, label %exit, !llvm.loop
define void @overPrivateArray() {
entry:
  %values = alloca [32 x i32]
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %element = getelementptr i32, ptr %values, i64 %i
  store i32 0, ptr %element
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 32
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @overBuffer(
; CHECK: br i1 %more, label %loop, label %exit{{$}}
; CHECK: llvm.loop.unroll.full
define void @overBuffer(ptr addrspace(1) %values) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %element = getelementptr i32, ptr addrspace(1) %values, i64 %i
  store i32 0, ptr addrspace(1) %element
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 32
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
