#include "protocol/frames.hpp"

#include "protocol/text.hpp"
#include "protocol/writer.hpp"

namespace tessera {
namespace {

template <class Frame>
std::string with_type(const Frame& frame, codec::Part more = {}) {
  constexpr std::size_t usual_bytes = 96;
  return codec::penned(usual_bytes, [&](codec::Pen& pen) {
    // First, where someone who reads the frames looks for it.
    codec::write_member(pen, "type", codec::tag<Frame>);
    codec::write_members(pen, codec::part(frame), more);
    pen.enclose(0, '{', '}');
  });
}

codec::Part part_of(const Answer& answer) {
  return std::visit([](const auto& each) { return codec::part(each); }, answer);
}

}  // namespace

std::string ok_frame(std::string_view id, const Answer& answer) {
  return with_type(frame::Ok{id}, part_of(answer));
}

// A message may repeat bytes from a file, and a text frame must be UTF-8.
std::string refused_frame(std::string_view id, const Refusal& refusal, const Answer& so_far) {
  return with_type(frame::Refused{id, refusal.code, tidy(refusal.message), tidy(refusal.field)},
                   part_of(so_far));
}

std::string closing_frame(const Refusal& why) {
  return with_type(frame::Closing{why.code, tidy(why.message)});
}

std::string update_frame(std::string_view entries, std::string_view view) {
  return run_together(
      {R"({"type":"update","entries":[)", entries, view.empty() ? "]" : R"(],"view":)", view, "}"});
}

}  // namespace tessera
