summary: a Jacobi sum is divided by the number of contacts
models: [pbd]
suggests: contact count
breaks: [momentum]
edits:
  - file: pbd/jacobi.cl
    find: '    return end_sweep(s, rules, i, jacobi_move(rules->relaxation, inverse_mass(s, rules, i), sum));'
    replace: "    real contacts = 0;\n    FOR_EACH_NEIGHBOR (j, walk, s, i, listed_range(s, rules)) {\n        const real4 other = s->sorted_x[j];\n        contacts += square(box_minimum_image(&s->space.box, x.xyz - other.xyz)) < (x.w + other.w) * (x.w + other.w);\n    }\n    return end_sweep(s, rules, i, jacobi_move(rules->relaxation, inverse_mass(s, rules, i), sum) / fmax(contacts, REAL(1.0)));"
