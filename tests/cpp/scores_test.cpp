#include "scores.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "support.h"

namespace tensorcut::test {
namespace {

template <class T>
using KeyOf = std::conditional_t<(sizeof(T) < 4 || std::is_same_v<T, float>), float, std::int64_t>;

// Many ties, both zeros, and now and then a value that is not finite.
template <class T>
T any_score() {
  if constexpr (std::is_floating_point_v<T>) {
    constexpr T kInfinity = std::numeric_limits<T>::infinity();
    constexpr std::array<T, 3> kRare = {kInfinity, -kInfinity, std::numeric_limits<T>::quiet_NaN()};
    if (below(60) == 0) return kRare[below(kRare.size())];
    return static_cast<T>(below(3)) * (below(8) == 0 ? 1 : -1);
  } else {
    return static_cast<T>(below(2) == 0 ? below(4) : any_bits());
  }
}

// The indices of one cell's scores, best first.
template <class T>
std::vector<std::int32_t> ranking(const T* scores, std::size_t length, std::size_t stride) {
  std::vector<std::int32_t> order(length);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [=](std::size_t a, std::size_t b) {
    const auto [first, second] = std::pair(scores[a * stride], scores[b * stride]);
    return first > second || (first != first && second == second);
  });
  return order;
}

// Passes `[outer, length, inner]` to `visit` in two pieces, each in buffers of its own.
template <class T, class Visit>
void in_pieces(const Exact<T>& all, DType dtype, std::size_t length, std::size_t inner,
               Visit visit) {
  const std::size_t outer = all.size() / length / inner;
  const std::size_t cut = below(length);
  for (const auto& [first, taken] : {std::pair(0UL, cut), std::pair(cut, length - cut)}) {
    if (taken == 0) continue;
    const Exact<T> piece(outer * taken * inner);
    for (std::size_t row = 0; row < outer; ++row) {
      std::copy_n(&all[((row * length) + first) * inner], taken * inner,
                  &piece[row * taken * inner]);
    }
    const Exact<KeyOf<T>> keys(piece.size());
    visit(Scores{piece.as(dtype), keys.data(), taken, static_cast<std::int32_t>(first)});
  }
}

template <class T>
void check_argmax(DType dtype, std::size_t length, std::size_t inner) {
  const Exact<T> scores(2 * length * inner, any_score<T>);
  const Exact<KeyOf<T>> best(2 * inner, any_bits);
  const Exact<std::int32_t> indices(2 * inner, any_bits);
  in_pieces(scores, dtype, length, inner,
            [&](Scores piece) { argmax(piece, inner, best.data(), indices.data()); });
  for (std::size_t cell = 0; cell < indices.size(); ++cell) {
    const T* start = &scores[(cell / inner * length * inner) + (cell % inner)];
    expect(indices[cell] == ranking(start, length, inner)[0]);
  }
}

template <class T>
void check_top(DType dtype, std::size_t length, std::size_t k) {
  const Exact<T> scores(2 * length, any_score<T>);
  const Exact<Candidate> heaps(2 * k);
  const Exact<std::int32_t> indices(2 * k);
  in_pieces(scores, dtype, length, 1, [&](Scores piece) { keep_top(piece, k, heaps.data()); });
  sort_top(heaps, k, indices.data());
  for (std::size_t row = 0; row < 2; ++row) {
    const std::vector order = ranking(&scores[row * length], length, 1);
    expect(std::ranges::equal(indices.subspan(row * k, k), std::span(order).first(k)));
  }
}

template <class T>
void check_scores(DType dtype, std::size_t length) {
  check_argmax<T>(dtype, length, 1);
  check_argmax<T>(dtype, 1 + below(4), length);
  check_top<T>(dtype, length, 1 + below(below(2) == 0 ? length : std::min(length, 3UL)));
}

void test_scores(std::size_t length) {
  if (length == 0) return;
  check_scores<float>(DType::kFloat32, length);
  check_scores<double>(DType::kFloat64, length);
  check_scores<std::int8_t>(DType::kInt8, length);
  check_scores<std::uint32_t>(DType::kUint32, length);
  check_scores<std::uint64_t>(DType::kUint64, length);
}

const Suite kScores("scores", test_scores);

}  // namespace
}  // namespace tensorcut::test
