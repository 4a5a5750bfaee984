/* The threads that are between card_begin_accesses and card_end_accesses. */
#pragma once

/* Returns when each of them, the caller aside, has ended the spell that it is in. */
void wait_for_accessors(void);
