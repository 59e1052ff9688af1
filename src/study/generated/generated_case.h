// Makes a study of a recipe.
#pragma once

#include "study/generated/layout.h"
#include "study/study.h"

typedef struct {
    Recipe recipe;
    Layout layout;
    Random random; // goes on from the layout
} GeneratedCase;

// False if the solver's limits or its world leave no room for the case.
bool generated_case_plan(GeneratedCase *generated, const Recipe *recipe);

// It has the family's name, and the same checks as every other case of the family. Of the overrides, the seed
// does not apply. Free the study even if this fails.
Status generated_case_load(const GeneratedCase *generated, const Overrides *overrides, Study *study,
                           Error *error);

// How far the case really takes a property, which may be less than its recipe asks. 0 if it is not pushed.
double generated_case_reach(const GeneratedCase *generated, Property property);
