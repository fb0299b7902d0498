; RUN: barriers | CHECK
declare void @__treadle_barrier() convergent

; CHECK-LABEL: threeKindsOfValue: 2 regions, together
; CHECK-NEXT: shared.reg2mem: for the group
; CHECK-NEXT: loaded.reg2mem: for each vector
; CHECK-NEXT: end
define void @threeKindsOfValue(ptr addrspace(1) %data, i64 %n, i64 %id) {
  %shared = mul i64 %n, %n
  %recomputed = getelementptr i64, ptr addrspace(1) %data, i64 %id
  %loaded = load i64, ptr addrspace(1) %recomputed
  call void @__treadle_barrier()
  %sum = add i64 %loaded, %shared
  store i64 %sum, ptr addrspace(1) %recomputed
  ret void
}

; Another vector may have changed the memory meanwhile, so even a load from one address is kept for each.
; CHECK-LABEL: loadFromOneAddress: 2 regions, together
; CHECK-NEXT: loaded.reg2mem: for each vector
define void @loadFromOneAddress(ptr addrspace(3) %data, i64 %id) {
  %loaded = load i64, ptr addrspace(3) %data
  call void @__treadle_barrier()
  store i64 %loaded, ptr addrspace(3) %data
  ret void
}

; CHECK-LABEL: earlyReturn: 2 regions, apart
define void @earlyReturn(i64 %n, i64 %id) {
  %inside = icmp ult i64 %id, %n
  br i1 %inside, label %work, label %exit
work:
  call void @__treadle_barrier()
  br label %exit
exit:
  ret void
}
