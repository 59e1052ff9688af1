// First-order position-based dynamics.
#include "pbd_contact.cl"
#include "pbd_sequence.cl"
#include "sort.cl"

// Before the first sweep, takes the Euler step. Before every sweep, enters the particle in the table.
DEVICE void pbd_advance(const System *s, const Rules *rules, uint i)
{
    float4 x = s->x[i];
    if (s->tick.pass == 0) {
        const float4 drive = drive_of(s, i);
        const float3 pull = rules->attraction * (x.xyz - rules->center.xyz);
        const float3 force = drive.w != 0.0F ? drive.xyz + rules->force.xyz - pull : (float3)(0.0F);
        x.xyz = wrap(s, i, x.xyz + s->tick.h * force);
        s->x[i] = x;
        if (s->tick.ends_in_frame)
            s->v[id_of(s, i)] = (float4)(force, 0.0F);
    }
    bin(s, i, x.xyz);
}
KERNEL_FOR(pbd_advance)

DEVICE void pbd_jacobi(const System *s, const Rules *rules, uint i)
{
    const float4 x = s->sorted_x[i];
    float3 sum = (float3)(0.0F);
    FOR_EACH_NEIGHBOR (j, walk, s, i, s->space.range) {
        const float4 other = s->sorted_x[j];
        sum += contact_push(s, rules, i, j, walk_separation(&walk, other.xyz), x.w + other.w);
    }
    end_sweep(s, rules, i, rules->relaxation * inverse_mass(s, rules, i) * sum);
}
KERNEL_FOR(pbd_jacobi)

DEVICE void team_step(System *s, const Rules *rules, Team *team)
{
    for (s->tick.pass = 0; s->tick.pass < rules->sweeps; s->tick.pass++) {
        TEAM_STAGE(pbd_advance, s, rules);
        team_sort(s, team);
        if (rules->order == ORDER_JACOBI)
            TEAM_STAGE(pbd_jacobi, s, rules);
        else
            team_sequence(s, rules, team);
    }
}

#include "resident.cl"
