#pragma once

#include "support/values.hpp"
