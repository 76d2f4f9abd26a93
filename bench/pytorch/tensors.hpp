#pragma once

extern "C" {
void tensorAdd(int times);
void trainingStep(int times);
}
