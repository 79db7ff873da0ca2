/* `classic` alone, written by hand for speed: byte piles, a fast generator, and a short path
   for the round with no tie. Usage: baseline GAMES SEED. Prints rounds and cards laid. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t hand[64], won[64];
    int in_hand, in_won;
} Seat;

static uint64_t state;

/* SplitMix64, scaled to the bound by one multiplication. */
static inline uint32_t below(uint32_t bound) {
    uint64_t z = state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return (z >> 32) * bound >> 32;
}

static inline void shuffle_into(uint8_t *restrict to, const uint8_t *restrict from, int size) {
    to[0] = from[0];
    for (int place = 1; place < size; place++) {
        uint32_t other = below(place + 1);
        to[place] = to[other];
        to[other] = from[place];
    }
}

static inline int holds(const Seat *seat) { return seat->in_hand + seat->in_won; }

static inline uint8_t draw(Seat *seat) {
    if (!seat->in_hand) {
        shuffle_into(seat->hand, seat->won, seat->in_won);
        seat->in_hand = seat->in_won;
        seat->in_won = 0;
    }
    return seat->hand[--seat->in_hand];
}

static void play(const uint8_t *deck, long long *all_rounds, long long *all_laid) {
    Seat seats[2] = {{.in_hand = 26}, {.in_hand = 26}}, *one = seats, *two = seats + 1;
    uint8_t pot[64];
    long long rounds = 0, in_wars = 0;
    shuffle_into(pot, deck, 52);
    memcpy(one->hand, pot, 26);
    memcpy(two->hand, pot + 26, 26);
    while (holds(one) && holds(two)) {
        uint8_t first = draw(one), second = draw(two);
        rounds++;
        if (first != second) {
            /* No branch on the winner: both piles are written to, and one grows. */
            int gain = 2 * (second > first);
            one->won[one->in_won] = two->won[two->in_won] = first;
            one->won[one->in_won + 1] = two->won[two->in_won + 1] = second;
            one->in_won += 2 - gain;
            two->in_won += gain;
            continue;
        }
        int size = 2;
        pot[0] = pot[1] = first;
        while (first == second) {
            int fewest = holds(one) < holds(two) ? holds(one) : holds(two);
            if (fewest < 4) {
                in_wars += fewest;
                goto over;
            }
            for (int card = 0; card < 4; card++) {
                pot[size++] = first = draw(one);
                pot[size++] = second = draw(two);
            }
            in_wars += 4;
        }
        Seat *winner = seats + (second > first);
        memcpy(winner->won + winner->in_won, pot, size);
        winner->in_won += size;
    }
over:
    *all_rounds += rounds;
    *all_laid += rounds + in_wars;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    long long games = atoll(argv[1]), rounds = 0, laid = 0;
    uint8_t deck[52];
    state = strtoull(argv[2], NULL, 10);
    for (int card = 0; card < 52; card++) deck[card] = card / 4;
    while (games--) play(deck, &rounds, &laid);
    printf("%lld %lld\n", rounds, laid);
    return 0;
}
