#include <memory>

struct Ship {};

std::shared_ptr<Ship> share(const std::shared_ptr<Ship>& ship, std::weak_ptr<Ship> escort);
void launch(std::shared_ptr<Ship>& out);
