#include "race.h"

int main(int argc, char **argv) {
    return launch(&race_game, argc, argv);
}
