// Drivers crash when they run out of address space, as they can under `ulimit -v`.
#pragma once

#include "base/error.h"

// Call it before a driver is loaded. Fails if the process's limit leaves too little for one.
bool vb_address_space_check(vb_error *error);
