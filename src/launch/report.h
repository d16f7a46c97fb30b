/* What benchgate-launch writes to LAUNCH_DESCRIPTOR when its command has ended. */
#ifndef LAUNCH_REPORT_H
#define LAUNCH_REPORT_H

enum { LAUNCH_DESCRIPTOR = 3 };

struct launch_report {
    int wait_status;
    double wall_seconds, cpu_seconds, peak_bytes;
};
#endif
