load 'common/style.gp'
# A 3D grid is shown in section.
dimension = 2
load 'animation/stage.gp'

# ---- Each row is a pixel. An arrow's length goes as the root of the speed, so that slow regions show a direction.
color(row) = $2 > 0 ? pale(fill[level($10)]) : fill[level($10)]
stretch(row) = 0.05 * panel_width * inch / sqrt(sqrt($6**2 + $7**2)) / sqrt(longest_span)
has_arrow(row) = $1 == arrow && $6**2 + $7**2 > 1e-8 * longest_span**2
do for [k = 1:|caption|] {
load 'animation/frame.gp'
    plot frame_data(k) using 3:4:(rgb = color($0), rgb >> 16):((rgb >> 8) & 255):(rgb & 255) with rgbimage, \
         frame_data(k) using (s = has_arrow($0) ? stretch($0) : NaN, $3 - s * $6 / 2):($4 - s * $7 / 2): \
             (s * $6):(s * $7):($10 > 0.6 * top_value ? 0 : 0xFFFFFF) \
             with vectors head filled size screen 0.03 / width, 22 linewidth 0.7 dashtype solid linecolor rgb variable, \
         @color_bar_part
}
unset output
