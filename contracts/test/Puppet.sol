// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// A player that is a contract, and treats incoming ether as a test tells it to.
contract Puppet {
    enum Manner {
        Accept,
        Reject,
        BurnGas,
        RevertAtLength,
        Reenter
    }

    address private immutable target;
    Manner private manner;
    /// Calls made back into the target, and how many of those it allowed.
    uint32 public reentries;
    uint32 public reentriesAllowed;
    bytes private callback;

    constructor(address target_) {
        target = target_;
    }

    receive() external payable {
        if (manner == Manner.Reject) revert();
        while (manner == Manner.BurnGas) {}
        if (manner == Manner.RevertAtLength) {
            assembly {
                revert(0, 100000)
            }
        }
        if (manner == Manner.Reenter) {
            manner = Manner.Accept;
            (bool allowed, ) = target.call(callback);
            manner = Manner.Reenter;
            ++reentries;
            if (allowed) ++reentriesAllowed;
        }
    }

    function behave(Manner manner_, bytes calldata callback_) external {
        (manner, callback) = (manner_, callback_);
    }

    /// Calls the target as this contract, and passes on its error.
    function forward(bytes calldata data) external payable {
        (bool done, bytes memory answer) = target.call{value: msg.value}(data);
        if (done) return;
        assembly {
            revert(add(answer, 32), mload(answer))
        }
    }
}
