#include "bare.h"

#include <stdint.h>

enum { SOLDIERS = 1000, PIECES = 3 };

typedef struct piece {
    double percent, charge;
    uint64_t protected_types;
} piece;

typedef struct soldier {
    double health, damage_taken;
    int piece_count, dead;
    piece pieces[PIECES];
} soldier;

static const double by_bone[] = {5, 2, 0.75, 0.5, 0.25, 1, 4, 0.75};
static soldier soldiers[SOLDIERS];

/* One real call for each hit, as with any library. */
__attribute__((noinline)) static double strike(soldier *victim, double amount, int type, int bone)
{
    if (victim->dead) return 0;
    double left = amount * by_bone[bone];
    for (piece *worn = victim->pieces; worn < victim->pieces + victim->piece_count && left > 0;
         worn++) {
        if (worn->protected_types & (uint64_t)1 << type) return 0;
        double share = (double)(int64_t)(left * worn->percent / 100);
        if (share >= worn->charge) share = worn->charge;
        worn->charge -= share;
        left -= share;
    }
    left *= victim->damage_taken;
    if (left >= victim->health) {
        left = victim->health;
        victim->dead = 1;
    }
    victim->health -= left;
    return left;
}

static double run(runner *self, long count)
{
    (void)self;
    double total = 0;
    for (long i = 1; i <= count; i++)
        total += strike(&soldiers[i % SOLDIERS], (double)(20 + i % 64), (int)(i % 4), (int)(i % 8));
    return total;
}

runner bare_runner(void)
{
    for (int i = 0; i < SOLDIERS; i++)
        soldiers[i] = (soldier){1e12, 1, PIECES, 0, {{75, 1e12, 0}, {50, 1e12, 0}, {30, 1e12, 0}}};
    return (runner){.name = "bare C", .run = run};
}

static double add_up_unrounded(runner *self, long count)
{
    (void)self;
    double total = 0;
    for (long i = 1; i <= count; i++)
        total += (double)(20 + i % 64) * by_bone[i % 8] * (1 - 0.75) * (1 - 0.5) * (1 - 0.3);
    return total;
}

runner unrounded_total_runner(void)
{
    return (runner){.name = "the unrounded total", .run = add_up_unrounded};
}
