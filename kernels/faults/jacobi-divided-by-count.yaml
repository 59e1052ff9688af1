summary: a Jacobi sum is divided by the number of contacts
models: [pbd]
suggests: contact count
edits:
  - file: pbd.cl
    find: '    float3 sum = (float3)(0.0F);'
    replace: "    float3 sum = (float3)(0.0F);\n    float contacts = 0.0F;"
  - file: pbd.cl
    find: '        sum += contact_push('
    replace: "        contacts += square(walk_separation(&walk, other.xyz)) < (x.w + other.w) * (x.w + other.w);\n        sum += contact_push("
  - file: pbd.cl
    find: 'inverse_mass(s, rules, i) * sum);'
    replace: 'inverse_mass(s, rules, i) * sum / fmax(contacts, 1.0F));'
