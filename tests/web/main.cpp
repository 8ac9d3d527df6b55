#include <gmock/gmock.h>

#include <cstdlib>

int main(int count, char** words) {
  // WebAssembly does not see the host's environment.
  setenv("RC_PARAMS", "seed=1 max_success=100", 0);
  testing::InitGoogleMock(&count, words);
  return RUN_ALL_TESTS();
}
