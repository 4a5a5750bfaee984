/* The simulated card: it never looks at memory, and reports each packet as done without running it. */
#include "card.h"

int card_allocate(struct allocation *allocation) { return 0; }
void card_free(struct allocation *allocation) {}
void card_set_mapped(struct allocation *allocation, bool is_mapped) {}
struct signal *card_signal(uint64_t address) { return (struct signal *)address; }
bool card_run_packet(const struct packet *packet, const _Atomic uint64_t *read_index) { return true; }
