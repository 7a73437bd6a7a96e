#include "saves.h"

saved save_of(gmb_world *world)
{
    const void *bytes = NULL;
    saved copy = {{0}, 0};
    OK(gmb_save(world, &bytes, &copy.size));
    assert_true(copy.size < sizeof copy.bytes);
    memcpy(copy.bytes, bytes, copy.size);
    return copy;
}

void restore(gmb_world *world, const saved *save)
{
    OK(gmb_restore(world, save->bytes, save->size, NULL));
}
