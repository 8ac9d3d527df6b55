#pragma once

#include "os/program/signals.hpp"
