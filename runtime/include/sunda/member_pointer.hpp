// Pointers to members, which Java holds copies of.
#pragma once

#include "thunk.hpp"

namespace sunda {

template <class Member>
Member memberAt(word address) noexcept {
  return address == 0 ? nullptr : sunda::ref<Member>(address);
}

template <class Member>
word copyMember(Member member) {
  return member == nullptr ? 0 : sunda::from(new Member(member));
}

}  // namespace sunda
