/* Runs the gate on pairs of a study's jobs. They ran the same code, so every alarm is false. */
#ifndef CALIBRATE_REPLAY_H
#define CALIBRATE_REPLAY_H
#include "calibrate/study.h"

/* Each pair is two trials, one in each direction, and is left out of the calibration that judges it. */
struct replay {
    size_t trials, calibrated_alarms, uncalibrated_alarms;
};

struct replay replay_gate(const study *all);
#endif
