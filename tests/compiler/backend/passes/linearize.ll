; RUN: linearize | CHECK
declare i64 @lanes.column() memory(none)

; Cheap arms run with no test, and a select takes the place of the phi.
; CHECK-LABEL: @cheapArms(
; CHECK-NOT: br i1
; CHECK: [[RESULT:%.*]] = select i1 {{%.*}}, i64 %{{sum|product}}, i64 %{{sum|product}}
; CHECK-NOT: br i1
; CHECK: ret i64 [[RESULT]]
define i64 @cheapArms(i64 %n) {
entry:
  %lane = call i64 @lanes.column()
  %low = icmp ult i64 %lane, %n
  br i1 %low, label %a, label %b
a:
  %sum = add i64 %lane, 7
  br label %join
b:
  %product = mul i64 %lane, 7
  br label %join
join:
  %result = phi i64 [%sum, %a], [%product, %b]
  ret i64 %result
}

; An effect is masked, and skipped if no lane is on. The uniform branch inside stays a branch.
; CHECK-LABEL: @effect(
; CHECK: [[MASK:%.*]] = freeze i1 %low
; CHECK: [[ANY:%.*]] = call i1 @lanes.any(i1 [[MASK]])
; CHECK-NEXT: br i1 [[ANY]], label %then
; CHECK: br i1 %flag
; CHECK: call void @lanes.mask(i1 [[MASK]])
; CHECK-NEXT: store
define void @effect(i64 %n, i1 %flag, ptr addrspace(1) %out) {
entry:
  %lane = call i64 @lanes.column()
  %low = icmp ult i64 %lane, %n
  br i1 %low, label %then, label %else
then:
  br i1 %flag, label %write, label %skip
write:
  store i64 %lane, ptr addrspace(1) %out
  br label %join
skip:
  br label %join
else:
  br label %join
join:
  ret void
}

; CHECK-LABEL: @divergentLoop(
; CHECK-DAG: %running = phi i1 [ true, %entry ], [ [[STAYS:%.*]], %loop ]
; CHECK-DAG: %kept = phi i64
; CHECK: [[LAST:%.*]] = select i1 %running, i64 %next, i64 %kept
; CHECK: [[ANY:%.*]] = call i1 @lanes.any(i1 [[STAYS]])
; CHECK-NEXT: br i1 [[ANY]], label %loop, label %exit
; CHECK: %last = phi i64 [ [[LAST]], %loop ]
define i64 @divergentLoop() {
entry:
  %lane = call i64 @lanes.column()
  br label %loop
loop:
  %counter = phi i64 [0, %entry], [%next, %loop]
  %next = add i64 %counter, 1
  %more = icmp ult i64 %next, %lane
  br i1 %more, label %loop, label %exit
exit:
  %last = phi i64 [%next, %loop]
  ret i64 %last
}
