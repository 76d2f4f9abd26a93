struct Hull {
  virtual ~Hull();
  virtual int draught(int load) const = 0;

 protected:
  virtual void leak() noexcept;
};
struct Rig {
  int sails;
};
struct Ship final : Hull, Rig {
  int draught(int load) const override;
};
