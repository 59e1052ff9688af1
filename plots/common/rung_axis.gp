eval step_axis(h_least, h_most, inner_width(0))
set xlabel axis_title('x', exists('rung_label') ? rung_label : 'time step {/:Italic h}') offset 0, 0.4
