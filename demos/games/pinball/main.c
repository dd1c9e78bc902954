#include "pinball.h"

int main(int argc, char **argv) {
    return launch(&pinball_game, argc, argv);
}
