// A pool of threads that share out numbered jobs. The calling thread is one of them.
#pragma once

enum { WORKERS_MAX = 64 };

// `worker` is below workers_count(), and no two jobs run with the same one at once.
typedef void WorkersJob(void *context, int job, int worker);

// Sets the number of threads, 0 meaning one for each core. They start when first needed.
void workers_set_count(int count);

int workers_count(void);

// Tells sleeping threads that jobs are coming, so that they are awake by then.
void workers_rouse(void);

// Runs jobs 0 to `count` - 1 and returns when all are done.
void workers_run(WorkersJob *job, void *context, int count);

// The same in two steps, so that the caller can do other work meanwhile. Starting more jobs first
// finishes the last.
void workers_start(WorkersJob *job, void *context, int count);
void workers_finish(void);
