import torch

from srl_iir.modules.parallel import map_batches


def test_workers_divide_the_threads_keep_the_order_and_give_the_threads_back():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        assert map_batches(lambda n: (n, torch.get_num_threads()), range(9)) == [
            (n, 1) for n in range(9)
        ]
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(before)
