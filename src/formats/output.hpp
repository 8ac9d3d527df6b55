#pragma once

#include "formats/writing.hpp"
#include "os/atomic_file.hpp"
#include "swarlife/output.hpp"
