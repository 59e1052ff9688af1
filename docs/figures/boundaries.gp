# Draws the diagrams of the page on boundaries. Run it in this folder.
set terminal pngcairo size 760,400 font 'sans,13' linewidth 1.5
unset border; unset tics; unset key
set margins 0, 0, 0, 0
set size ratio -1
blue = '#0072B2'; orange = '#D55E00'; gray = '#999999'

# Each of these gives a command for eval.
line(x0, y0, x1, y1, style) = sprintf('set arrow from %g, %g to %g, %g front %s', x0, y0, x1, y1, style)
pointer(color) = 'head filled size first 0.35, 18 fixed linewidth 1.3 linecolor rgb "'.color.'"'
cell(x, y, tilt, style) = sprintf('set object polygon from %g, %g rto 8, 0 rto %g, 5 rto -8, 0 to %g, %g %s', \
                                  x, y, tilt, x, y, style)
disc(x, y, color, shade) = sprintf('set object circle at %g, %g size 0.3 front fillcolor rgb "%s" ' . \
                                   'fillstyle solid %g border rgb "%s"', x, y, color, shade, color)
text(x, y, words, style) = sprintf('set label "%s" at %g, %g front %s', words, x, y, style)
own = 'back fillcolor rgb "#EEF4F9" fillstyle solid border rgb "black"'
image = 'behind fillstyle empty border rgb gray dashtype 2 linewidth 0.7'

set output 'tilted-box.png'
set xrange [-2.2:14.9]
set yrange [-1.3:7.7]
do for [m = -2:2] { do for [n = -1:1] { eval cell(8 * m + 3 * n, 5 * n, 3, m == 0 && n == 0 ? own : image) } }
eval line(0, 0, 8, 0, pointer('black')); eval text(4, -0.45, '{/:Bold a} = ({/:Italic Lx}, 0)', 'center')
eval line(0, 0, 3, 5, pointer('black')); eval text(1.3, 2.9, '{/:Bold b} = ({/:Italic xy}, {/:Italic Ly})', 'right')
eval text(-0.25, 0.35, '{/:Italic o}', 'right')
eval line(2.7, 4.5, 2.7 + 200. / 34, 4.5 - 120. / 34, 'heads size first 0.25, 18 fixed linewidth 0.8')
eval text(5.3, 2.5, 'width', 'center rotate by -31')
eval disc(8.6, 4.3, orange, 1); eval text(8.15, 4.2, '{/:Italic i}', 'right')
eval disc(6.4, 0.8, blue, 1); eval text(5.95, 0.8, '{/:Italic j}', 'right')
eval disc(9.4, 5.8, blue, 0.3); eval text(9.85, 5.85, '{/:Italic j} + {/:Bold b}', 'left')
eval line(9.26, 5.53, 8.75, 4.58, pointer(orange)); eval text(9.3, 4.65, '{/:Italic r_{ij}}', 'left textcolor rgb orange')
eval disc(6.4, 5.8, gray, 0); eval text(6.4, 7.1, 'wrong: {/:Italic y} is\nrounded by itself', 'center textcolor rgb "#555555"')
plot NaN

set output 'sheared-box.png'
unset arrow; unset label; unset object
set xrange [-4.55:12.55]
set yrange [-2:7]
do for [m = -2:2] { do for [n = -1:1] { eval cell(8 * m + 2.5 * n, 5 * n, 0, m == 0 && n == 0 ? own : image) } }
eval line(0, 5.45, 2.5, 5.45, 'heads size first 0.25, 18 fixed linewidth 0.8'); eval line(0, 5, 0, 5.7, 'nohead linewidth 0.5')
eval text(1.25, 5.95, '{/:Italic s Ly t}', 'center')
eval line(-3.8, 5.8, -1.8, 5.8, pointer('black')); eval text(-2.8, 6.3, '{/:Italic U} = {/:Italic s Ly}', 'center')
eval line(-0.3, -0.8, -2.3, -0.8, pointer('black')); eval text(-1.3, -1.35, '−{/:Italic U}', 'center')
eval disc(5.6, 5.35, blue, 0.3); eval line(5.85, 5.48, 8.2, 6.45, pointer(blue))
eval text(6.9, 6.45, 'leaves with {/:Italic v}', 'right textcolor rgb blue')
eval disc(3.1, 0.35, blue, 1); eval line(3.25, 0.62, 3.7, 1.45, pointer(blue))
eval text(3.95, 1.4, 'enters with {/:Italic v_x} − {/:Italic U}', 'left textcolor rgb blue')
do for [k = 1:9] {
    if (k != 5) { eval line(1.3, k / 2., 1.3 + 0.4 * (k / 2. - 2.5), k / 2., 'head size first 0.14, 25 fixed linewidth 0.8 linecolor rgb "#555555"') }
}
eval line(1.3, 0, 1.3, 5, 'nohead linewidth 0.5 linecolor rgb gray'); eval text(2.2, 3.6, 'the mean flow', 'left textcolor rgb "#555555"')
plot NaN
