
    # Starts frame k.
    if (format eq 'png') { set output sprintf('frame-%d.png', k) }
    set label 103 caption[k] at screen from_left(0.05), from_top(top - 0.12)
    if (box_changes) {
        now = frame_box[7 * k - 6]
        unused = sum [a = 1:3] (frame_low[a] = frame_box[7 * k - 6 + a], frame_high[a] = frame_box[7 * k - 3 + a])
load 'common/box.gp'
    }
