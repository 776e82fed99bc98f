// Gives a scenery's faces and flats their lightmaps.
#pragma once

#include "render/scenery.h"

// Finds what the scenery's lamps reach. Call it once, when everything has been added. False when
// memory runs out.
bool lighting_plan(Scenery *scenery);

// Casts about this many rays, for the lightmaps that have been seen first. True once all are done.
bool lighting_bake(Scenery *scenery, Sight sight, long rays);
