; RUN: shapes | CHECK
declare i64 @lanes.column() memory(none)

; CHECK-LABEL: arithmetic:
; CHECK-NEXT: lane: stride 1
; CHECK-NEXT: shared: uniform
; CHECK-NEXT: id: stride 1
; CHECK-NEXT: thrice: stride 3
; CHECK-NEXT: backwards: stride -3
; CHECK-NEXT: cancelled: uniform
; CHECK-NEXT: address: stride 12
; CHECK-NEXT: scaled: varying
; CHECK-NEXT: loaded: varying
; CHECK-NEXT: common: uniform
; CHECK-NEXT: own: varying
define void @arithmetic(i64 %n, ptr addrspace(1) %data, ptr %private) {
  %lane = call i64 @lanes.column()
  %shared = mul i64 %n, 5
  %id = add i64 %shared, %lane
  %thrice = mul i64 %id, 3
  %backwards = sub i64 %n, %thrice
  %cancelled = add i64 %thrice, %backwards
  %address = getelementptr float, ptr addrspace(1) %data, i64 %thrice
  %scaled = mul i64 %id, %n
  %loaded = load float, ptr addrspace(1) %address
  %common = load float, ptr addrspace(1) %data
  %own = load float, ptr %private
  ret void
}

; What may wrap or be clamped between lanes has only a likely stride.
; CHECK-LABEL: guesses:
; CHECK: narrow: stride 1
; CHECK-NEXT: extended: likely stride 1
; CHECK-NEXT: clamped: likely stride 1
; CHECK-NEXT: wrapped: likely stride 1
; CHECK-NEXT: row: likely stride 0
; CHECK-NEXT: parity: varying
define void @guesses(i32 %n) {
  %lane = call i64 @lanes.column()
  %narrow = trunc i64 %lane to i32
  %extended = sext i32 %narrow to i64
  %clamped = call i32 @llvm.smin(i32 %narrow, i32 %n)
  %wrapped = urem i32 %narrow, %n
  %row = udiv i32 %narrow, %n
  %parity = and i32 %narrow, 1
  ret void
}

; CHECK-LABEL: joins:
; CHECK: afterUniform: uniform
; CHECK: afterDivergent: varying
define void @joins(i1 %flag) {
entry:
  %lane = call i64 @lanes.column()
  br i1 %flag, label %a, label %b
a:
  br label %first
b:
  br label %first
first:
  %afterUniform = phi i32 [1, %a], [2, %b]
  %low = icmp ult i64 %lane, 2
  br i1 %low, label %c, label %d
c:
  br label %second
d:
  br label %second
second:
  %afterDivergent = phi i32 [1, %c], [2, %d]
  ret void
}

; The counter is the same in all lanes that still run, but each lane leaves with its own.
; CHECK-LABEL: divergentLoop:
; CHECK: counter: uniform
; CHECK: last: varying
define void @divergentLoop() {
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
  ret void
}
