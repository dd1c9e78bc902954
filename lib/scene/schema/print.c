/* Prints the JSON Schema, for the build to install. */
#include <stdio.h>
#include <stdlib.h>
#include <waygate/scene.h>

int main(void) {
    char *schema = wg_schema();
    bool printed = schema && fputs(schema, stdout) != EOF && fflush(stdout) == 0;
    wg_free(schema);
    return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}
