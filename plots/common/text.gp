
# ---- The width of text in inches. gnuplot cannot measure it, so these are the widths of DejaVu Sans, which stands
# in for a missing typeface and is wider than the usual ones.
letter_ems(c) = strstrt('abcdeghknopqsuvxyz0123456789_', c) ? 0.63 : strstrt(' ijl.,:;|I', c) ? 0.32 : \
                strstrt('ftr()[]-/', c) ? 0.4 : strstrt('ABCDEFGHJKLNOPQRSTUVXYZ−×=+w', c) ? 0.8 : 1.
text_width(s) = type_size / 72. * (sum [text_n = 1:strlen(s)] letter_ems(s[text_n:text_n]))
# The same for enhanced text, whose markup takes no room.
markup_at(s, n) = s[n:n + 8] eq '/:Italic ' ? '/:Italic ' : strstrt('{}^\', s[n:n]) ? s[n:n] : ''
label_width(s) = text_width(s) - (sum [label_n = 1:strlen(s)] text_width(markup_at(s, label_n)))

# Names tend to differ at either end, so a long one loses its middle.
ends_of(s, n) = s[1:(n + 1) / 2].'…'.s[strlen(s) - n / 2 + 1:strlen(s)]
ends_within(s, n, inches) = n <= 4 || text_width(ends_of(s, n)) <= inches ? ends_of(s, greater(n, 4)) : \
                            ends_within(s, n - 1, inches)
shortened(s, inches) = strlen(s) <= 5 || text_width(s) <= inches ? s : \
                       ends_within(s, int(strlen(s) * inches / text_width(s)), inches)

# A user's text, for a label that is otherwise enhanced text.
as_text(s) = (text_so_far = '', sum [text_n = 1:strlen(s)] \
    (text_so_far = text_so_far.(strstrt('\{}^_@&~', s[text_n:text_n]) ? '\' : '').s[text_n:text_n], 0), text_so_far)

# ---- Numbers as enhanced text, such as 0.25 or −2.5×10^{−7}
with_minus(s) = s[1:1] eq '-' ? '−'.s[2:strlen(s)] : s
power_of_ten(n) = sprintf('10^{%s}', signed(n))
scientific(mantissa, n) = (abs(mantissa) == 1 ? (mantissa < 0 ? '−' : '') : with_minus(sprintf('%.15g×', mantissa))) . \
                          power_of_ten(n)
from_printed(s, e) = abs(real(s)) >= 1e-3 && abs(real(s)) < 1e5 ? with_minus(sprintf('%.15g', real(s))) : \
                     scientific(real(s[1:e - 1]), int(real(s[e + 1:strlen(s)].'.0')))
number_text(v, digits) = !finite(v) ? 'NaN' : v == 0 ? '0' : \
    (printed_number = sprintf('%.'.(digits - 1).'e', 1. * v), from_printed(printed_number, strstrt(printed_number, 'e')))
# How many digits tell apart numbers of this size that differ by `gap`.
digits_for(size, gap) = !(abs(size) > abs(gap) && gap != 0) ? 3 : \
                        int(lesser(15, 2 + ceil(log10(abs(size)) - log10(abs(gap)))))
is_dyadic(h) = h > 0 && abs(log2(h) - floor(log2(h) + 0.5)) < 1e-9
power_of_two(h) = sprintf('2^{%s}', signed(int(floor(log2(h) + 0.5))))
