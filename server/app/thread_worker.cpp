#include "server/app/thread_worker.hpp"

namespace tessera::app {

ThreadWorker::ThreadWorker(std::unique_ptr<journal::Store> store, Post post)
    : store_(std::move(store)), post_(std::move(post)), thread_([this] { run(); }) {}

void ThreadWorker::take(std::shared_ptr<Job> job) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  wake_.notify_one();
}

ThreadWorker::~ThreadWorker() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

std::shared_ptr<Job> ThreadWorker::next() {
  std::unique_lock lock(mutex_);
  wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
  if (stopping_) return nullptr;
  auto job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void ThreadWorker::run() {
  while (auto job = next()) {
    job->work(*store_);
    // Moved, so that what the job holds is also destroyed on the network thread.
    post_([job = std::move(job)] { job->finish(); });
  }
}

}  // namespace tessera::app
