#pragma once

#include "os/program/module.hpp"
