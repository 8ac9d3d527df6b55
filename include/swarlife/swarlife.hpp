#pragma once

#include "swarlife/bigint.hpp"
#include "swarlife/error.hpp"
#include "swarlife/io.hpp"
#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"
#include "swarlife/universe.hpp"
