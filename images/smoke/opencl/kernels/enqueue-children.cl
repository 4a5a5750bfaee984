// A parent writes only what enqueue_kernel returned, after the output of all children.
kernel void enqueue_children(global const uint *a, global const uint *b, global uint *out,
                             uint parents, uint child_items, uint unused) {
  uint parent = get_global_id(0);
  if (parent >= parents) return;
  int status = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(child_items), ^{
    uint i = parent * child_items + get_global_id(0);
    out[i] = a[i] * 3 + parent;
  });
  out[parents * child_items + parent] = status;
}
