// Decks and hands: their part of the view, and their actions. No action lists a hand's faces, so the actions
// seldom change as cards are played.
#include "server/rules/cards.hpp"

#include <algorithm>

#include "server/rules/choices.hpp"
#include "server/rules/reports.hpp"
#include "server/views/view.hpp"

namespace tessera::views {
namespace {

using rules::DeckRule;
using rules::Pack;
using rules::Spot;

void show_hands(Viewer& viewer, const Pack& pack, std::vector<bool>& faces_seen) {
  const rules::Table& table = viewer.table;
  const auto sees = [&](Seat owner) { return table.ended() || viewer.sees_secrets_of(owner); };
  for (std::size_t i = 0; i < pack.hands.size(); ++i) {
    const rules::Hand& hand = pack.hands[i];
    view::Hand seen{hand.seat, hand.name, pack.rule->id, pack.count(Spot::hand, i)};
    if (pack.rule->dealt && !table.ended()) seen.limit = rules::hand_limit(table, hand);
    if (seen.limit) *seen.limit += hand.gifts;
    if (const int waiting = pack.count(Spot::waiting, i); waiting > 0) seen.waiting = waiting;
    if (sees(hand.seat)) {
      seen.cards = pack.faces(Spot::hand, i);
      if (seen.waiting) seen.waiting_cards = pack.faces(Spot::waiting, i);
    }
    viewer.view.hands.push_back(std::move(seen));
  }
  constexpr int latest_plays = 8;
  for (const rules::Card& card : pack.cards) {
    const bool held = card.spot == Spot::hand || card.spot == Spot::waiting;
    if (held ? sees(pack.hands[card.hand].seat)
             : card.spot == Spot::played && card.play > viewer.state.secrets.packs.plays - latest_plays)
      faces_seen[card.face] = true;
  }
}

void show_deck(Viewer& viewer, const DeckRule& deck, const Pack* pack) {
  constexpr std::size_t few_faces = 16;
  view::Deck seen{deck.id, deck.label};
  seen.unconfirmed = pack == nullptr && deck.unconfirmed;
  seen.used = pack != nullptr || (!deck.spare && !deck.unconfirmed);
  std::vector<bool> faces_seen(deck.faces.size(), deck.faces.size() <= few_faces);
  if (pack != nullptr && pack->started) {
    seen.left = pack->left();
    seen.discarded = pack->discards();
    show_hands(viewer, *pack, faces_seen);
  } else {
    const std::vector<int> copies = pack != nullptr ? pack->copies() : rules::copies_of(deck);
    seen.mix = CardMix{};
    for (std::size_t i = 0; i < copies.size(); ++i) seen.left += (*seen.mix)[deck.faces[i].id] = copies[i];
  }
  seen.faces.reserve(few_faces);
  for (std::size_t i = 0; i < deck.faces.size(); ++i) {
    const rules::FaceRule& face = deck.faces[i];
    if (faces_seen[i]) seen.faces.push_back({face.id, face.label, face.colour, face.symbol});
  }
  viewer.view.decks.push_back(std::move(seen));
}

void add_once(std::vector<Value>& values, Value&& value) {
  if (std::ranges::count(values, value.value, &Value::value) == 0) values.push_back(std::move(value));
}

Value hand_value(const std::string& name) { return {name, name.empty() ? "Main hand" : name}; }

// One action serves all the decks that it fits, so the view does not grow with their number.
class CardOffers {
 public:
  explicit CardOffers(Viewer& viewer)
      : viewer_(viewer), table_(viewer.table), packs_(viewer.state.secrets.packs), seat_(viewer.seat) {}

  void offer_all() {
    offer_deal();
    const auto is_held = [&](const view::Hand& hand) { return hand.seat == seat_ && hand.count > 0; };
    if (std::ranges::any_of(viewer_.view.hands, is_held)) {
      offer_plays();
      from_hand<cmd::Discard>({"discard", "Discard"}, any_hand);
      offer_gifts();
      from_hand<cmd::ShowCards>({"show-cards", "Show"}, any_hand);
    }
    offer_draw();
    for_decks<cmd::TakeBack>({"take-back", "Take back my face-down cards"}, [&](const view::Deck& deck) {
      return !deck.mix && packs_.find(deck.id)->waiting_hand(seat_);
    });
    for_decks<cmd::Reshuffle>({"reshuffle", "Shuffle the discards back in"},
                              [](const view::Deck& deck) { return deck.discarded > 0; });
    offer_mix();
    offer_return();
  }

 private:
  static bool any_hand(const view::Hand& /*hand*/) { return true; }
  const DeckRule& rule(const std::string& id) const { return *rules::find_rule(table_.book->decks, id); }

  // Null if no deck fits.
  template <class Command, class Fits>
  Action* for_decks(Action&& action, Fits fits) {
    std::vector<Value> decks;
    for (const view::Deck& deck : viewer_.view.decks) {
      if (fits(deck)) decks.push_back({deck.id, deck.label});
    }
    if (decks.empty()) return nullptr;
    if (decks.size() == 1) {
      action.with("deck", decks.front().value);
    } else {
      action.choices.insert(
          action.choices.begin(),
          ask::preset(rules::select_one("deck", "Which deck?", decks), decks.front().value));
      action.choices.front().required = true;
    }
    action.group = Group::cards;
    return &viewer_.offer<Command>(std::move(action));
  }

  // For the seat's own hands that hold a card and fit.
  template <class Command, class Fits>
  Action* from_hand(Action&& action, Fits fits) {
    std::vector<Value> hands;
    Texts decks;
    bool named = false;
    for (const view::Hand& hand : viewer_.view.hands) {
      if (hand.seat != seat_) continue;
      named = named || !hand.hand.empty();
      if (hand.count == 0 || !fits(hand)) continue;
      add_once(hands, hand_value(hand.hand));
      decks.push_back(hand.deck);
    }
    if (decks.empty()) return nullptr;
    action.choices.insert(action.choices.begin(), {"cards", "Which cards?", ChoiceType::lines, true});
    if (named) {
      const bool has_main = std::ranges::count(hands, "", &Value::value) > 0;
      action.choices.insert(action.choices.begin(),
                            rules::select_one("hand", "From which hand?", hands, !has_main));
    }
    return for_decks<Command>(std::move(action),
                              [&](const view::Deck& deck) { return std::ranges::count(decks, deck.id) > 0; });
  }

  // Those who are not away.
  std::vector<Value> generals() const {
    std::vector<Value> names;
    for (const General& general : rules::generals_of(table_, seat_)) {
      if (rules::hand_limit(table_, {seat_, general.name})) names.push_back(hand_value(general.name));
    }
    return names;
  }

  void offer_deal() {
    const DeckRule* deck = rules::dealt_deck(*table_.book);
    if (deck == nullptr || (deck->unconfirmed && packs_.find(deck->id) == nullptr) || !is_player(seat_) ||
        rules::why_no_deal(viewer_.state, seat_))
      return;
    if (packs_.find(deck->id) != nullptr) viewer_.view.prompt.insert(0, "Deal your cards. ");
    viewer_.offer<cmd::Deal>(
        {"deal",
         "Deal",
         Group::cards,
         {{"open", "Face up, for a flank march", ChoiceType::multi, false, generals()}}});
  }

  void offer_plays() {
    const auto is_dealt = [&](const view::Hand& hand) { return rule(hand.deck).dealt; };
    const auto army = table_.army_of(seat_);
    // Whether a chit could answer depends on no face.
    if (army && !rules::why_no_report(table_, Happening::order) &&
        !rules::awaiting(table_, {0, Happening::order, *army}).empty()) {
      Action order{"play-order", "Play for an order", {}, sighting_choices(*table_.book, Happening::order)};
      from_hand<cmd::PlayCards>(std::move(order.with("report", true)), is_dealt);
    }
    from_hand<cmd::PlayCards>({"play-cards", "Play", {}, {{"purpose", "What for?"}}}, any_hand);
    if (auto fare = rules::straggler_fare(table_, seat_)) {
      fare->which.name = "straggler";
      Action* pay = from_hand<cmd::PlayCards>(
          {"pay-straggler", "Bring on a straggler", {}, {fare->which}}, [&](const view::Hand& hand) {
            return is_dealt(hand) && std::ranges::count(*hand.cards, fare->face) > 0;
          });
      if (pay != nullptr) pay->choices.at(pay->choices.size() - 2).values = {{fare->face, fare->face}};
    }
    Action lay{"play-together", "Lay face down", {}, {{"purpose", "What for?"}}};
    from_hand<cmd::PlayCards>(std::move(lay.with("together", true)), [&](const view::Hand& hand) {
      return is_player(seat_) && !is_dealt(hand) && !packs_.find(hand.deck)->waiting_hand(seat_);
    });
  }

  void offer_gifts() {
    const auto names = generals();
    Action* gift = from_hand<cmd::Give>(
        {"give", "Gift", {}, choices(rules::select_one("to_hand", "To whom?", names))},
        [&](const view::Hand& hand) {
          const DeckRule& deck = rule(hand.deck);
          return deck.dealt && names.size() > 1 && !rules::why_no_gift(table_, deck, {seat_, hand.hand});
        });
    std::vector<Value> seats;
    for (const Seat seat : {Seat::player2, Seat::player1, Seat::umpire}) {
      if (seat != seat_ && (is_player(seat) || table_.has_umpire()))
        seats.push_back({std::string(name_of(seat)), rules::seat_name(table_, seat)});
    }
    from_hand<cmd::Give>({gift == nullptr ? "give" : "give-across",
                          "Give",
                          {},
                          choices(rules::select_one("to_seat", "To whom?", std::move(seats)))},
                         [&](const view::Hand& hand) { return !rule(hand.deck).dealt; });
  }

  void offer_draw() {
    Choice hand = rules::select_one("hand", "Into which hand?", generals(), false);
    hand.free = !table_.book->has_armies;
    int most = 0;
    for (const view::Deck& deck : viewer_.view.decks) most = std::max(most, deck.left + deck.discarded);
    for (const view::Hand& own : viewer_.view.hands) {
      if (hand.free && own.seat == seat_ && !own.hand.empty()) add_once(hand.values, hand_value(own.hand));
    }
    Action draw{"draw",
                "Draw",
                {},
                choices(number_choice("count", "How many?", 1, most, false),
                        Choice{"open", "Face up", ChoiceType::boolean})};
    draw.choices.front().preset = 1;
    if (hand.free || !hand.values.empty()) draw.choices.push_back(std::move(hand));
    for_decks<cmd::Draw>(std::move(draw), [](const view::Deck& deck) {
      return !deck.unconfirmed && deck.left + deck.discarded > 0;
    });
  }

  void offer_mix() {
    Action* set = for_decks<cmd::SetDeck>({"set-deck", "Confirm or change a deck"},
                                          [](const view::Deck& deck) { return deck.mix.has_value(); });
    if (set == nullptr) return;
    if (set->choices.empty()) {
      const DeckRule& deck = rule(std::get<std::string>(set->send.at("deck")));
      const Pack* pack = packs_.find(deck.id);
      set->help = fmt::format(
          "{}: {}. {}", deck.label,
          rules::mix_phrase(deck, pack != nullptr ? pack->copies() : rules::copies_of(deck)),
          pack == nullptr && deck.unconfirmed ? "This mix is a guess: check it against your own deck. " : "");
    }
    set->help += "The end of the game opens every hand and discard.";
  }

  void offer_return() {
    constexpr std::size_t latest = 5;
    std::vector<Value> faces;
    faces.reserve(2 * latest);
    std::vector<Value> seats;
    Texts decks;
    for (const Pack& pack : packs_.all) {
      for (const Seat seat : {Seat::player1, Seat::player2, Seat::umpire}) {
        std::vector<rules::Card> played = pack.played_by(seat);
        if (played.empty()) continue;
        played.resize(std::min(played.size(), latest));
        for (const rules::Card& card : played)
          add_once(faces, {pack.face_of(card), pack.rule->faces[card.face].label});
        add_once(seats, {std::string(name_of(seat)), rules::seat_name(table_, seat)});
        decks.push_back(pack.rule->id);
      }
    }
    if (decks.empty()) return;
    Action* back = for_decks<cmd::ReturnCards>(
        {"return-cards",
         "Hand back a card",
         {},
         choices(rules::select_one("seat", "To whom?", std::move(seats)),
                 Choice{"cards", "Which cards?", ChoiceType::lines, true, std::move(faces), true},
                 reason_choice(true)),
         is_player(seat_) ? "It happens once the other player agrees." : ""},
        [&](const view::Deck& deck) { return std::ranges::count(decks, deck.id) > 0; });
    if (back != nullptr) back->group = Group::correct;
  }

  Viewer& viewer_;
  const rules::Table& table_;
  const rules::Packs& packs_;
  Seat seat_;
};

}  // namespace

void show_cards(Viewer& viewer) {
  for (const DeckRule& deck : viewer.table.book->decks)
    show_deck(viewer, deck, viewer.state.secrets.packs.find(deck.id));
  // So that a rules file's own deck is the one that a form starts with.
  std::ranges::stable_sort(viewer.view.decks, std::greater(), &view::Deck::used);
  if (!viewer.view.decks.empty() && viewer.may<cmd::Draw>()) CardOffers(viewer).offer_all();
}

}  // namespace tessera::views
