
# ---- Axes. Each of linear_axis, logarithmic_axis and dyadic_axis takes 'x', 'y' or 'cb', the range and the axis's
# length in inches, and gives a command for eval. It labels two ticks or more, and no label meets another.
# Numbers that would be long lose an offset and a power of ten, so name the axis with axis_title() afterwards.
overhang = 0.11     # how far a label may reach beyond the end of a horizontal axis
tick_scale = 1.     # the size of the ticks' type, over the usual one
array axis_offset[3] = [0, 0, 0]
array axis_power[3] = [0, 0, 0]
array axis_marks[3] = ['', '', '']
array axis_widest[3] = [0, 0, 0]     # of its labels
axis_number(axis) = axis eq 'x' ? 1 : axis eq 'y' ? 2 : 3
less_offset(name, offset) = offset == 0 ? name : name.(offset > 0 ? ' − ' : ' + ').number_text(abs(offset), 15)
scaled_title(name, offset, power) = power == 0 ? less_offset(name, offset) : \
    (offset == 0 ? name : '('.less_offset(name, offset).')').' / '.power_of_ten(power)
axis_title(axis, name) = scaled_title(name, axis_offset[axis_number(axis)], axis_power[axis_number(axis)])
# For eval: the same ticks again, for a panel that shares its neighbor's labels.
without_labels(axis) = sprintf('set %stics (%s)', axis, axis_marks[axis_number(axis)])

# The names that start with ax_ describe the axis at hand. Ticks are added from its lower end.
ax_begin(axis, low, high, inches, is_log) = (ax_name = axis, ax_inches = inches, ax_log = is_log, \
    ax_size = greater(abs(low), abs(high)), ax_flat = high - low <= greater(1e-13 * ax_size, 1e-290), \
    ax_pad = !ax_flat ? 0 : ax_size > 1e-280 ? 0.1 * ax_size : is_log ? 0.5 * low : 1., \
    ax_low = 1. * low - ax_pad, ax_high = 1. * high + ax_pad, ax_clear(0, 0))
ax_clear(offset, power) = (ax_offset = offset, ax_power = power, ax_ticks = '', ax_marks = '', ax_labels = 0, \
                           ax_end = -9, ax_widest = 0)
ax_place(v) = ax_inches * (ax_log ? (log(v) - log(ax_low)) / (log(ax_high) - log(ax_low)) : (v - ax_low) / (ax_high - ax_low))
ax_room(label) = tick_scale * (ax_name eq 'y' ? 0.1 : label_width(label))
ax_gap(unused) = ax_name eq 'y' ? 0.025 : 0.06
ax_fits(at, half) = at - half >= ax_end + ax_gap(0) && \
                    (ax_name ne 'x' || (at - half >= -overhang && at + half <= ax_inches + overhang))
ax_add(v, label, minor) = (ax_ticks = ax_ticks.sprintf(', "%s" %.17g %d', label, v, minor), \
                           ax_marks = ax_marks.sprintf(', "" %.17g %d', v, minor), 0)
ax_inside(v) = abs(ax_place(v) / ax_inches - 0.5) < 0.5 + 1e-6
ax_minor(v) = ax_inside(v) ? ax_add(v, '', 1) : 0
ax_major(v, label) = !ax_inside(v) ? 0 : (ax_half = ax_room(label) / 2, !ax_fits(ax_place(v), ax_half)) ? ax_add(v, '', 0) : \
    (ax_labels = ax_labels + 1, ax_end = ax_place(v) + ax_half, \
     ax_widest = greater(ax_widest, tick_scale * label_width(label)), ax_add(v, label, 0))
ax_command(unused) = (ax_n = axis_number(ax_name), axis_offset[ax_n] = ax_offset, axis_power[ax_n] = ax_power, \
    axis_marks[ax_n] = ax_marks[3:strlen(ax_marks)], axis_widest[ax_n] = ax_widest, \
    sprintf('unset logscale %s; set %srange [%.17g:%.17g]; %sset %stics (%s)', ax_name, ax_name, ax_low, ax_high, \
            ax_log ? 'set logscale '.ax_name.'; ' : '', ax_name, ax_ticks[3:strlen(ax_ticks)]))

# ---- Evenly spaced ticks, whose labels have five characters at most
ax_decimals(step) = int(greater(0, ax_power - floor(log10(step) + 1e-9)))
ax_text(v, step) = v == 0 ? '0' : with_minus(sprintf('%.'.ax_decimals(step).'f', v / 10.**ax_power))
ax_first(step) = ceil((ax_low - ax_offset) / step - 1e-6)
ax_last(step) = floor((ax_high - ax_offset) / step + 1e-6)
ax_longer(a, b) = strlen(a) > strlen(b) ? a : b
ax_longest(step) = ax_longer(ax_text(ax_first(step) * step, step), ax_text(ax_last(step) * step, step))
ax_reach(offset) = greater(abs(ax_low - offset), abs(ax_high - offset))
ax_thousands(offset) = 3 * floor((log10(ax_reach(offset)) + 0.7) / 3)
ax_is_short(step, offset, power) = (ax_clear(offset, power), abs(ax_high - offset) < 1e6 * step && \
    log10(step) - power > -3.5 && log10(ax_reach(offset)) - power > -2 && log10(step) - power < 5 && \
    strlen(ax_longest(step)) <= 5)
ax_scales(step, offset) = ax_is_short(step, offset, 0) || ax_is_short(step, offset, ax_thousands(offset)) || \
                          ax_is_short(step, offset, ax_thousands(offset) - 3)
ax_middle(unit) = unit * floor((ax_low / 2 + ax_high / 2) / unit + 0.5)
ax_shorten(step) = ax_scales(step, 0) || ax_scales(step, ax_middle(10.**ceil(log10(2 * (ax_high - ax_low)))))
ax_widened(step) = (ax_shorten(step), step >= ax_high - ax_low || \
    step / (ax_high - ax_low) * ax_inches >= ax_room(ax_longest(step)) + 1.5 * ax_gap(0)) ? step : ax_widened(round_step(1.5 * step))
# If too few of these ticks get a label, finer ones are tried.
ax_evenly(step) = (ax_shorten(step), \
    sum [ax_i = ax_first(step):ax_last(step)] ax_major(ax_offset + ax_i * step, ax_text(ax_i * step, step)), \
    ax_labels < 2 && step > (ax_high - ax_low) / 20 ? ax_evenly(round_step(step / 2.6)) : 0)
ax_usual_step(unused) = round_step((ax_high - ax_low) / \
    (ax_name eq 'y' ? lesser(9., 3.2 + 2.2 * ax_inches) : lesser(10., 3.5 + 1.3 * ax_inches)))
ax_linear(unused) = ax_evenly(ax_widened(ax_usual_step(0)))
linear_axis(axis, low, high, inches) = (ax_begin(axis, low, high, inches, 0), ax_linear(0), ax_command(0))
# The same for whole numbers.
counting_axis(axis, low, high, inches) = (ax_begin(axis, low, high, inches, 0), \
    ax_evenly(ax_widened(greater(1., ax_usual_step(0)))), ax_command(0))
# Ticks at 1, 2, ... that are named by the script's function tick_name(n).
named_axis(axis, low, high, inches) = (ax_begin(axis, low, high, inches, 0), \
    sum [ax_i = ceil(low):floor(high)] ax_major(1. * ax_i, tick_name(ax_i)), ax_command(0))

# ---- Powers of ten. A short range gets 1, 2 and 5 times those, and a shorter one even ticks.
ax_stride(factor, label) = int(ceil((ax_room(label) + (ax_name eq 'y' ? 0.09 : 0.065)) * (log(ax_high) - log(ax_low)) / (ax_inches * log(factor))))
ax_digits(p, named) = sum [ax_d = 1 + !named:9] (named && (ax_d == 1 || ax_d == 2 || ax_d == 5) ? \
    ax_major(ax_d * 10.**p, sprintf('%g', ax_d * 10.**(p - ax_power))) : ax_minor(ax_d * 10.**p))
ax_decades(stride) = (ax_clear(0, 0), sum [ax_i = floor(log10(ax_low)):ceil(log10(ax_high))] \
    ((ax_i % stride == 0 ? ax_major(10.**ax_i, power_of_ten(ax_i)) : stride <= 5 ? ax_minor(10.**ax_i) : 0) + \
     (stride == 1 ? ax_digits(ax_i, 0) : 0)), ax_labels >= 2 || (stride > 1 && ax_decades(stride - 1)))
ax_within_decades(unused) = (ax_clear(0, ax_low > 5e-4 && ax_high < 1e5 ? 0 : ax_thousands(0)), \
    sum [ax_i = floor(log10(ax_low)):floor(log10(ax_high))] ax_digits(ax_i, 1), ax_labels >= 2)
ax_logarithmic(unused) = ax_decades(ax_stride(10, ax_longer(power_of_ten(floor(log10(ax_low))), \
    power_of_ten(ceil(log10(ax_high)))))) || ax_within_decades(0) || ax_linear(0)
logarithmic_axis(axis, low, high, inches) = (ax_begin(axis, low, high, inches, 1), ax_logarithmic(0), ax_command(0))

# ---- Powers of two, counted from the highest
ax_octaves(stride, top) = (sum [ax_i = ceil(log2(ax_low)):top] \
    ((top - ax_i) % stride == 0 ? ax_major(2.**ax_i, power_of_two(2.**ax_i)) : ax_minor(2.**ax_i)), ax_labels >= 2)
dyadic_axis(axis, low, high, inches) = (ax_begin(axis, low, high, inches, 1), \
    ax_octaves(ax_stride(2, power_of_two(ax_low)), floor(log2(ax_high))) || ax_logarithmic(0), ax_command(0))

# ---- A ladder too short for two powers of ten. Both of its ends are labeled, and between them what has room.
is_short_ladder(least, most) = most > 1.5 * least && floor(log10(most) + 1e-9) <= ceil(log10(least) - 1e-9)
ax_step_text(v) = sprintf('%.3g', v / 10.**ax_power)
ax_between(v, round, least, most) = v < 1.02 * least || v > most / 1.02 ? 0 : !round ? ax_minor(v) : \
    ax_place(v) + (ax_room(ax_step_text(v)) + ax_room(ax_step_text(most))) / 2 + ax_gap(0) > ax_place(most) ? \
    ax_add(v, '', 0) : ax_major(v, ax_step_text(v))
ax_ends(least, most) = (ax_major(least, ax_step_text(least)), \
    sum [ax_i = floor(log10(least)):floor(log10(most))] sum [ax_d = 1:9] \
        ax_between(ax_d * 10.**ax_i, ax_d == 1 || ax_d == 2 || ax_d == 5, least, most), \
    ax_major(most, ax_step_text(most)))
# The margin grows until the end's label fits.
ax_end_margin(v, ratio, inches) = (ax_spare = greater(0, ax_room(ax_step_text(v)) / 2 - overhang + 0.01), \
    greater(ax_margin, ratio**(ax_spare / greater(0.1, inches - 2 * ax_spare))))
short_step_axis(least, most, margin, inches) = (ax_margin = margin, ax_begin('x', least, most, inches, 1), \
    ax_unit = least > 5e-4 && most < 1e3 ? 0 : ax_thousands(0), ax_clear(0, ax_unit), \
    ax_margin = greater(ax_end_margin(least, 1. * most / least, inches), ax_end_margin(most, 1. * most / least, inches)), \
    ax_begin('x', least / ax_margin, most * ax_margin, inches, 1), ax_clear(0, ax_unit), ax_ends(1. * least, 1. * most), \
    ax_labels >= 2 || ax_logarithmic(0), ax_command(0))

# For eval: the x axis of a ladder whose steps lie from `least` to `most`.
step_axis(least, most, inches) = (ax_margin = most > least ? greater(1.2, (1. * most / least)**0.06) : 2.4, \
    is_dyadic(least) && is_dyadic(most) ? dyadic_axis('x', least / ax_margin, most * ax_margin, inches) : \
    is_short_ladder(least, most) ? short_step_axis(least, most, ax_margin, inches) : \
    logarithmic_axis('x', least / ax_margin, most * ax_margin, inches))
