#pragma once

#include "swarlife/sources.hpp"
