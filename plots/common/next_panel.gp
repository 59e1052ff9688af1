        x0 = left + (panel - 1) % columns * (panel_width + gap)
        y0 = top + caption + (panel - 1) / columns * (caption + panel_height + 0.03)
        set margins at screen from_left(x0), at screen from_left(x0 + panel_width), \
                    at screen from_top(y0 + panel_height), at screen from_top(y0)
        set label 103 time_caption(panel) at screen from_left(x0 + panel_width / 2), from_top(y0 - 0.075) center
        at_left = has_axes && (panel - 1) % columns == 0
        at_bottom = has_axes && panel + columns > panels
        eval x_ticks[1 + at_bottom]
        eval y_ticks[1 + at_left]
        # A name with an offset or a unit can be longer than one panel, so all of them share it.
        set label 104 (panel > 1 ? '' : has_axes ? axis_title('x', '{/:Italic x}') : extents) center font (has_axes ? font : ',7') \
            at screen from_left(left + (columns * (panel_width + gap) - gap) / 2), 0.53 / height
        set label 105 (has_axes && panel == 1 ? axis_title('y', '{/:Italic y}') : '') center rotate by 90 \
            at screen from_left(left - y_title_distance), from_top(top + (caption + panel_rows * (caption + panel_height + 0.03)) / 2)
        if (panel == 1) { eval color_bar } else { unset colorbox; unset for [tag = 101:102] label tag }
