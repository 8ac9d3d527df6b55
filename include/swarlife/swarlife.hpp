#pragma once

#include "swarlife/apgcode.hpp"
#include "swarlife/bigint.hpp"
#include "swarlife/checkpoint.hpp"
#include "swarlife/error.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/identify.hpp"
#include "swarlife/io.hpp"
#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"
#include "swarlife/search.hpp"
#include "swarlife/stop.hpp"
#include "swarlife/universe.hpp"
