; RUN: vectorize --width 4 --isa avx512 | CHECK,MASKS
; RUN: vectorize --width 4 --isa sse4 | CHECK,NOMASKS
declare i64 @lanes.column() memory(none)

; CHECK-LABEL: @consecutive.wide(
; CHECK: load <4 x float>
; CHECK: load float
; CHECK: fmul <4 x float>
; CHECK: store <4 x float>
define void @consecutive(ptr addrspace(1) %data, ptr addrspace(1) %factor) {
  %lane = call i64 @lanes.column()
  %element = getelementptr float, ptr addrspace(1) %data, i64 %lane
  %x = load float, ptr addrspace(1) %element
  %k = load float, ptr addrspace(1) %factor
  %y = fmul float %x, %k
  store float %y, ptr addrspace(1) %element
  ret void
}

; The second load starts early, since the gap after the last lane may lie beyond the buffer.
; CHECK-LABEL: @everySecond.wide(
; CHECK: load <4 x float>
; CHECK: getelementptr i8, ptr addrspace(1) {{%.*}}, i64 12
; CHECK-NEXT: load <4 x float>
; CHECK: shufflevector
define float @everySecond(ptr addrspace(1) %data) {
  %lane = call i64 @lanes.column()
  %element = getelementptr [2 x float], ptr addrspace(1) %data, i64 %lane
  %x = load float, ptr addrspace(1) %element
  ret float %x
}

; CHECK-LABEL: @mayWrap.wide(
; CHECK: icmp ule i32 {{%.*}}, -4
; CHECK: br i1
; CHECK-DAG: load <4 x float>, ptr addrspace(1)
; MASKS-DAG: llvm.masked.gather
; NOMASKS-DAG: load float, ptr addrspace(1)
define float @mayWrap(ptr addrspace(1) %data, i32 %offset) {
  %lane = call i64 @lanes.column()
  %id = trunc i64 %lane to i32
  %sum = add i32 %id, %offset
  %index = zext i32 %sum to i64
  %element = getelementptr float, ptr addrspace(1) %data, i64 %index
  %x = load float, ptr addrspace(1) %element
  ret float %x
}

; A lane that is off must not be written, not even with its old value: another group may own it.
; CHECK-LABEL: @guardedStore.wide(
; CHECK-NOT: load {{.*}} addrspace(1)
; MASKS: llvm.masked.store
; NOMASKS-DAG: store <4 x float> {{.*}} addrspace(1)
; NOMASKS-DAG: store float {{.*}} addrspace(1)
define void @guardedStore(ptr addrspace(1) %data, i64 %n) {
  %lane = call i64 @lanes.column()
  %inside = icmp ult i64 %lane, %n
  br i1 %inside, label %write, label %exit
write:
  %element = getelementptr float, ptr addrspace(1) %data, i64 %lane
  store float 1.0, ptr addrspace(1) %element
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @counter.wide(
; CHECK: [[TOTAL:%.*]] = call i64 @llvm.vector.reduce.add
; CHECK-NEXT: atomicrmw add ptr addrspace(1) {{%.*}}, i64 [[TOTAL]]
; CHECK-NEXT: ret void
define void @counter(ptr addrspace(1) %total) {
  %lane = call i64 @lanes.column()
  atomicrmw add ptr addrspace(1) %total, i64 %lane monotonic
  ret void
}

; A callee is widened once for calls with the same shapes.
; CHECK-LABEL: @callsTwice.wide(
; CHECK: call fastcc { <4 x float> } [[SQUARE:@.*]](<4 x float>
; CHECK: call fastcc { <4 x float> } [[SQUARE]](<4 x float>
define float @callsTwice() {
  %lane = call i64 @lanes.column()
  %x = uitofp i64 %lane to float
  %y = call float @square(float %x)
  %z = call float @square(float %y)
  ret float %z
}

define internal float @square(float %x) {
  %y = fmul float %x, %x
  ret float %y
}
