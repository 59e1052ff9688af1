
# ---- The x axis, from first_time to last_time
span = last_time > first_time ? last_time - first_time : first_time != 0 ? abs(first_time) : 1.
time_axis = linear_axis('x', first_time - 0.03 * span, last_time + 0.03 * span, inner_width(0))
eval time_axis
